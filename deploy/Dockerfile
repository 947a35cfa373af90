# Build from the top of the checkout: docker build --file deploy/Dockerfile .
FROM python:3.13-slim-trixie

# The fonts draw names in any script on the pictures that a crew shares.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 spoofleague \
    && install --directory --owner spoofleague --mode 700 /data /backups

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

# It starts as root, since a hosting service may mount /data as root's. Each command takes that
# folder and becomes user 1000 before it does anything else. /data is not declared as a volume,
# which Railway refuses: the site checks for one itself.
WORKDIR /data
ENV SPOOFLEAGUE_DATA_DIR=/data SPOOFLEAGUE_IN_CONTAINER=true SPOOFLEAGUE_IMAGE_USER=1000
EXPOSE 8000
# It listens on $PORT, if a hosting service sets that.
CMD ["spoofleague", "serve", "--host", "0.0.0.0"]
