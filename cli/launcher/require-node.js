// Every file of the library imports this first. Unlike the command, a library can't restart on a newer Node.
import { isNewEnough } from "./version.js";

if (!isNewEnough(process.versions.node)) {
  throw new Error(
    `Larkspur's library needs Node 22.19 or newer (but not 23), and this is Node ${process.versions.node}. Run your program on Node 24.`,
  );
}
