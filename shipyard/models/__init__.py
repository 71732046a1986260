from shipyard.models.crews import StoredCrew
from shipyard.models.designs import StoredDesign

__all__ = ["StoredCrew", "StoredDesign"]
