"""The MuLeHyABSC paper's tables."""
