from shipyard.models.crews import StoredCrew
from shipyard.models.designs import StoredDesign
from shipyard.models.fleets import StoredFleet
from shipyard.models.vessels import StoredVessel

__all__ = ["StoredCrew", "StoredDesign", "StoredFleet", "StoredVessel"]
