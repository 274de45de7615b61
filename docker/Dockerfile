# Build from the project's root. Debian, because opensmile has no wheel for Alpine's musl.
FROM python:3.11-slim-bookworm

COPY requirements.txt /source/
RUN pip install --no-cache-dir --no-deps -r /source/requirements.txt
COPY pyproject.toml README.md /source/
COPY analysis /source/analysis
COPY prosody_atlas /source/prosody_atlas
COPY registry /source/registry
COPY templates /source/templates
COPY static /source/static
COPY docs /source/docs
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home --uid 1000 atlas \
    && install -d -o atlas -g atlas -m 700 /data /cache

USER atlas
WORKDIR /home/atlas
# The compiled kernel cannot be cached beside the code, which this user may not write.
ENV ATLAS_HOME=/data NUMBA_CACHE_DIR=/cache PYTHONUNBUFFERED=1
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health/')"]
CMD ["prosody-atlas", "serve", "--host", "0.0.0.0"]
