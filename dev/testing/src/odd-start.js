// Stripping the server's types would take most of its start, so the result is kept.
import { enableCompileCache } from "node:module";

enableCompileCache();
await import("./odd-server.ts");
