# From the repository's root: docker build -f docker/Dockerfile -t ontomics .
ARG NODE_IMAGE=node:22-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /opt/ontomics
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# Packing builds the program, and picks the files that it needs to run.
RUN npm pack --pack-destination /tmp \
  && tar -xzf /tmp/ontomics-*.tgz -C /tmp \
  && npm prune --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund \
  && mv node_modules /tmp/package/

FROM ${NODE_IMAGE}
ENV NODE_ENV=production
COPY --from=build /tmp/package /opt/ontomics
RUN ln -s /opt/ontomics/dist/cli/main.js /usr/local/bin/ontomics
# The image's `node` account, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /home/node
EXPOSE 4000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["ontomics"]
CMD ["serve", "--host", "0.0.0.0"]
