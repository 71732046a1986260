"""Times the scenario pages and endpoints, on a small scenario and on one at the limit of 500 ships."""

import statistics
import time
from typing import Any

import msgspec

from bench.rig import running_rig
from combat.scenarios import built_in
from combat.scenarios.faults import shaped
from combat.scenarios.writing import write_scenario
from tests.plumbing.clients import new_client


def large() -> dict[str, Any]:
    def ship(side: int, n: int) -> dict[str, Any]:
        return {"name": f"Ship {n}", "design": "escort", "at": [40 * side + n % 16, n // 16], "vector": [1, 0]}

    seats = [{"name": f"Side {side}", "ships": [ship(side, n) for n in range(250)]} for side in (-1, 1)]
    worlds = [{"name": f"World {n}", "at": [0, 30 * n], "diameter": 8000, "gravity": 1000} for n in range(3)]
    return {"title": "Large", "seats": seats, "worlds": worlds}


def main() -> None:
    small = msgspec.json.decode(msgspec.json.encode(built_in()["convoy"]))
    with running_rig(cluster=False) as rig, new_client(base_url=rig.urls[0]) as client:
        client.headers["Authorization"] = f"Bearer {client.post('/api/players/').json()['token']}"
        for scenario in small, large():
            id = client.post("/api/scenarios/", json=scenario).json()["id"]
            file = write_scenario(shaped(scenario))
            faulty = b"yawl".join(file.rsplit(b"escort" if b"corsair" not in file else b"corsair", 1))
            requests: dict[str, tuple[str, str, dict[str, Any]]] = {
                "check": ("POST", "/api/scenarios/check/", {"json": scenario}),
                "save": ("PUT", f"/api/scenarios/{id}/", {"json": scenario}),
                "download": ("GET", f"/api/scenarios/{id}/file/", {}),
                "upload": ("POST", "/api/scenarios/upload/", {"content": file}),
                "upload with a fault": ("POST", "/api/scenarios/upload/", {"content": faulty}),
                "the editor": ("GET", f"/scenarios/{id}/edit/", {}),
                "the new-battle page": ("GET", f"/battles/new/?scenario={id}", {}),
            }
            for name, (method, path, body) in requests.items():
                times = []
                for _ in range(5):
                    began = time.perf_counter()
                    status = client.request(method, path, **body).status_code
                    times.append(time.perf_counter() - began)
                print(f"{scenario['title']:<8}{name:<22}{status:<5}{1000 * statistics.median(times):>8.1f} ms")


if __name__ == "__main__":
    main()
