"""Mixtures of Gaussians, fitted by EM or by CEM."""
