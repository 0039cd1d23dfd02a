"""A model as a step of a scikit-learn pipeline."""

import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

import wordaxes
from wordaxes.public.model import Model

__all__ = ["AxesTransformer"]


class AxesTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts to their values on a model's axes. `model` is a `Model`, or its folder."""

    def __init__(self, model: Model | str | os.PathLike[str]) -> None:
        self.model = model

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """It learns nothing, since the model was built from a corpus."""
        self.model_ = self.model if isinstance(self.model, Model) else wordaxes.load(self.model)
        return self

    def transform(self, X: Iterable[str]) -> NDArray[np.float64]:
        return self._opened().transform(X).to_numpy()

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The axes' labels."""
        return self._opened().axes["label"].to_numpy(object)

    def _opened(self) -> Model:
        return (self if hasattr(self, "model_") else self.fit()).model_
