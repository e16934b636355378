FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --uid 1000 prival \
    && install -d -o prival /data

USER prival
WORKDIR /data
# The Mini App listens only when PRIVAL_WEB_URL is set, and then `docker run -p` decides who reaches it.
ENV PRIVAL_DATA_DIR=/data PRIVAL_WEB_HOST=0.0.0.0
VOLUME /data

ENTRYPOINT ["prival"]
CMD ["run"]
