// Runs the source with no build, from any folder. Node 20 can't load TypeScript, so tsx does it.
import { register } from "tsx/esm/api";

register();
await import("./src/main.ts");
