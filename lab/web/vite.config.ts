import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // The Content-Security-Policy allows no data: URL.
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0 },
  logLevel: "warn",
});
