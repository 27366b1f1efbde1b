// Starts odd-server.ts with Node's compile cache, since stripping its types would take most of each
// start.
import { enableCompileCache } from "node:module";

enableCompileCache();
await import("./odd-server.ts");
