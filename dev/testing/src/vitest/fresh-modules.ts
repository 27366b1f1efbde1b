// Runs before each test file. Files share a worker and its libraries, but each gets our own modules
// anew, so that none sees the state that another left in them.
import { vi } from "vitest";

vi.resetModules();
// Some of those modules listen for the process's exit, once for each time that they are loaded.
process.setMaxListeners(0);
