import { serve, warn } from "@larkspur/server-kit";
import { chooseProvider, PROVIDERS } from "./providers/choose.ts";
import { createServer } from "./server.ts";

await serve({
  name: "weather",
  summary: "Current weather, forecasts and air quality.",
  options: {
    provider: {
      help: "where the weather comes from (default: openweathermap if OPENWEATHERMAP_API_KEY is set, else open-meteo)",
      choices: PROVIDERS,
    },
    timeout: { help: "how long to wait for each request (default: 10)", value: "SECONDS" },
  },
  prepare: async (options, env) => ({
    provider:
      options.variant === "errors-as-data"
        ? (await import("./variants/errors-as-data.ts")).carelessProvider(options, env)
        : chooseProvider(options, env, warn),
  }),
  createServer,
  variants: {
    "errors-as-data": () => import("./variants/errors-as-data.ts"),
    app: () => import("./variants/app.ts"),
    "sdk-v1": () => import("./variants/sdk-v1.ts"),
  },
});
