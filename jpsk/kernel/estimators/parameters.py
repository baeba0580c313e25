"""The parameters that both estimators have, as scikit-learn and a model file see them."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, fields, is_dataclass, replace
from typing import Any, Self

import numpy as np

from jpsk.errors import InputError, import_extra
from jpsk.kernel.estimators.machines import kernel_contents, read_kernel
from jpsk.kernel.learning.dual import MAX_EPOCHS
from jpsk.kernel.other_kernels.callables import is_kernel
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.storage import Contents, Stored, require

_NESTED = "kernel__"


@dataclass(eq=False)
class Parameters:
    """The parameters that both estimators have.

    kernel: what X holds. "sets" is collections of integers or strings, or a matrix whose
        entries other than 0 mark the members, under (1 + |X ∩ Y|)^degree; a PowerSetKernel is
        the same under that kernel. "vectors" is a real matrix under
        (coef0 + gamma ⟨x, x′⟩)^degree. "precomputed" is kernel values with the training examples.
        Anything else is a kernel of the caller's, and X is whatever that compares.
    class_weight: a factor on C for each class that a dict names, or "balanced" for factors that
        give all classes the same total weight.
    classifier: how sets are scored. "pske" mines subsets under `sigma` and `xi`, "pski" keeps
        the support vectors, and "auto" is PSKE unless that could be large.
    """

    kernel: Any = "sets"
    _: KW_ONLY
    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0
    C: float = 1.0
    class_weight: Mapping[Any, float] | str | None = None
    tolerance: float = 1e-3
    max_epochs: int = MAX_EPOCHS
    seed: int = 0
    classifier: str = "auto"
    sigma: float = 0.0
    xi: int = 1

    @property
    def _form(self) -> str | None:
        """What X holds: "sets", "vectors", "precomputed" or "items". None for a bad kernel."""
        if isinstance(self.kernel, str):
            return self.kernel if self.kernel in ("sets", "vectors", "precomputed") else None
        if isinstance(self.kernel, PowerSetKernel):
            return "sets"
        return "items" if is_kernel(self.kernel) else None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, a kernel object's own parameters are there too, as in `kernel__decay`."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        nested = _kernel_params(self.kernel) if deep else {}
        return params | {_NESTED + name: value for name, value in nested.items()}

    def set_params(self, **params: Any) -> Self:
        own = {name: value for name, value in params.items() if not name.startswith(_NESTED)}
        nested = {name.removeprefix(_NESTED): params[name] for name in params.keys() - own.keys()}
        if unknown := own.keys() - self.get_params(deep=False).keys():
            raise InputError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        if nested:
            own["kernel"] = _changed_kernel(own.get("kernel", self.kernel), nested)
        vars(self).update(own)
        return self

    def __sklearn_tags__(self) -> Any:
        utils = import_extra("sklearn.utils", "sklearn")
        return utils.Tags(
            estimator_type="classifier",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags(),
            input_tags=utils.InputTags(
                two_d_array=self._form != "sets",  # which refuses a dense matrix of any reals
                sparse=True,
                pairwise=self._form == "precomputed",
            ),
        )

    def _params_contents(self) -> Contents:
        params = self.get_params(deep=False)
        contents = {
            name: _plain(params[name]) for name in params if name not in ("kernel", "class_weight")
        }
        kernel, weights = self.kernel, self.class_weight
        if isinstance(kernel, PowerSetKernel):
            kernel = list(kernel.weights)
        elif not isinstance(kernel, str):
            kernel = kernel_contents(kernel)
        if isinstance(weights, Mapping):  # as pairs, since JSON's keys are all strings
            pairs = [[_plain(label), float(weight)] for label, weight in weights.items()]
            return contents | {"kernel": kernel, "class_weight": pairs}
        return contents | {"kernel": kernel, "class_weight": weights}

    @classmethod
    def _read_params(cls, stored: Stored) -> Self:
        params = dict(stored.value("params", dict))
        if isinstance(kernel := params.get("kernel"), list):
            require(all(type(weight) is float for weight in kernel), "the kernel")
            params["kernel"] = PowerSetKernel(kernel)
        elif isinstance(kernel, dict):
            params["kernel"] = read_kernel(stored.part("params").part("kernel"))
        if isinstance(pairs := params.get("class_weight"), list):
            try:
                params["class_weight"] = dict(pairs)
            except TypeError:
                require(False, "the class weights")
        return cls().set_params(**params)


def _plain(value: Any) -> Any:
    return np.asarray(value).tolist()


def _kernel_params(kernel: Any) -> dict[str, Any]:
    if isinstance(kernel, type | PowerSetKernel):
        return {}
    if hasattr(kernel, "get_params"):
        return dict(kernel.get_params())
    settable = (
        [field.name for field in fields(kernel) if field.init] if is_dataclass(kernel) else []
    )
    return {name: getattr(kernel, name) for name in settable}


def _changed_kernel(kernel: Any, changes: dict[str, Any]) -> Any:
    """A copy, since the kernel may be frozen, or in use by a fitted model."""
    if unknown := changes.keys() - _kernel_params(kernel).keys():
        raise InputError(f"the kernel {kernel!r} has no parameter {min(unknown)!r}")
    if not hasattr(kernel, "set_params"):
        return replace(kernel, **changes)
    kernel = deepcopy(kernel)
    kernel.set_params(**changes)
    return kernel
