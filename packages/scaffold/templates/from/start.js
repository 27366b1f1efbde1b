// Runs the source with no build, from any folder.
import { launch } from "./lib/launcher/launch.js";

await launch(new URL("src/main.ts", import.meta.url));
