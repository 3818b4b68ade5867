"""Training the network on labelled corpora or from a teacher. Needs the `train` extra."""

import tasci.network  # noqa: F401  (says what to install when the extra is missing)
