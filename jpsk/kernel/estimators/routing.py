"""scikit-learn's metadata routing, by which a pipeline or a search hands on `sample_weight`."""

from copy import deepcopy
from typing import Any, Self

from jpsk.errors import import_extra

_METHODS = ("fit", "partial_fit", "score")
Request = bool | str | None  # wanted, not wanted, wanted under another name, or an error to pass


class Routing:
    _metadata_request: Any  # scikit-learn's `clone` copies the attribute of this name

    def get_metadata_routing(self) -> Any:
        if hasattr(self, "_metadata_request"):
            return deepcopy(self._metadata_request)
        routing = import_extra("sklearn.utils.metadata_routing", "sklearn")
        requests = routing.MetadataRequest(owner=type(self).__name__)
        for method in _METHODS:
            request = getattr(requests, method)
            request.requests["sample_weight"] = None  # as add_request would, but not as the user's
            request.add_auto_request("sample_weight")
        return requests

    def set_fit_request(self, *, sample_weight: Request) -> Self:
        return self._request("fit", sample_weight)

    def set_partial_fit_request(self, *, sample_weight: Request) -> Self:
        return self._request("partial_fit", sample_weight)

    def set_score_request(self, *, sample_weight: Request) -> Self:
        return self._request("score", sample_weight)

    def _request(self, method: str, request: Request) -> Self:
        requests = self.get_metadata_routing()
        getattr(requests, method).add_request(param="sample_weight", alias=request)
        self._metadata_request = requests
        return self
