FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts
# The image gets the files that npm would publish, so a stray file of yours stays out of it.
RUN mkdir packed && npm pack --pack-destination packed && tar -xzf packed/*.tgz -C packed
RUN npm prune --omit=dev --ignore-scripts

FROM node:24-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/packed/package .
COPY --from=build /app/node_modules node_modules
USER node
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:3000/health').then((r) => process.exit(r.ok ? 0 : 1))"]
# Give `docker run` the options --issuer and --resource. The server does not start without them.
ENTRYPOINT ["node", "dist/main.js", "--http", "3000", "--host", "0.0.0.0"]
