# From the repository's root: docker build -f docker/Dockerfile -t daywheel .
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run build

FROM node:22-bookworm-slim
# Add here whatever your tasks call. tini reaps the processes that tasks leave behind.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap ca-certificates curl python3 tini \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --system --create-home daywheel \
  && useradd --system --no-create-home task
COPY --from=build /source/bin /opt/daywheel/bin
COPY --from=build /source/dist /opt/daywheel/dist
COPY --from=build /source/package.json /source/LICENSE /opt/daywheel/
RUN ln -s /opt/daywheel/bin/daywheel.js /usr/local/bin/daywheel

ENV DAYWHEEL_HOST=0.0.0.0 DAYWHEEL_PORT=7420
USER daywheel
EXPOSE 7420
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD curl --fail --silent --output /dev/null "http://127.0.0.1:$DAYWHEEL_PORT/readyz"
ENTRYPOINT ["tini", "--", "daywheel"]
CMD ["server"]
