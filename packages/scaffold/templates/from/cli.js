#!/usr/bin/env node
// The package's `bin`. It runs what `npm run build` wrote.
import { launch } from "./lib/launcher/launch.js";

await launch(new URL("dist/main.js", import.meta.url));
