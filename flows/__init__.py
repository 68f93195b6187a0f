"""The commands: each file declares one, and the command line, Prefect and the Python API all run it."""

import os

# Libraries read these when they are imported. Nothing may report home.
os.environ.update(
    DO_NOT_TRACK="1",
    PREFECT_SERVER_ANALYTICS_ENABLED="false",
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
    HF_HUB_DISABLE_TELEMETRY="1",
)
# By default any web page that the user opens may call the server, and so run programs.
os.environ.setdefault("PREFECT_SERVER_CORS_ALLOWED_ORIGINS", "http://127.0.0.1")

# A proxy cannot reach our own server. Everything else, such as a model's download, still goes through it.
_direct = [host for name in ("no_proxy", "NO_PROXY") for host in os.environ.get(name, "").split(",") if host]
_direct = ["*"] if "*" in _direct else [*_direct, "127.0.0.1", "localhost"]
os.environ["no_proxy"] = os.environ["NO_PROXY"] = ",".join(dict.fromkeys(_direct))
