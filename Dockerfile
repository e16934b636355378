FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --uid 1000 prival \
    && install -d -o prival /data

USER prival
WORKDIR /data
ENV PRIVAL_DATA_DIR=/data
VOLUME /data

ENTRYPOINT ["prival"]
CMD ["run"]
