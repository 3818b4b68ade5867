import torch

from recipes.int8_training import Int8Linear


def test_int8_products_give_nearly_the_outputs_and_gradients_of_fp32():
    torch.manual_seed(0)
    exact, rounded = torch.nn.Linear(48, 96), Int8Linear(48, 96)
    exact.weight.data *= torch.logspace(-0.5, 0.5, 96)[:, None]  # so that a scale on the wrong axis would show
    rounded.load_state_dict(exact.state_dict())
    states, pull = torch.randn(2, 32, 48) * torch.rand(2, 32, 1), torch.randn(2, 32, 96) * torch.rand(2, 32, 1)

    def results(layer):
        given = states.clone().requires_grad_()
        with torch.compiler.set_stance("force_eager"):
            (output := layer(given)).backward(pull)
        return output.detach(), given.grad, layer.weight.grad, layer.bias.grad

    for wanted, found in zip(results(exact), results(rounded), strict=True):
        assert (found - wanted).norm() < 0.03 * wanted.norm()
