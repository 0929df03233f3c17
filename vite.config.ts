import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL("www", import.meta.url)),
  cacheDir: "../node_modules/.vite",
  // Relative URLs, so that the site works from any folder of any host.
  base: "./",
  publicDir: "generated",
  server: { host: "127.0.0.1" },
  // Found up front: a dependency that turns up later reloads the page, and loses the user's work.
  optimizeDeps: { entries: ["index.html", "*/worker.ts"] },
  worker: { format: "es" },
  build: {
    outDir: "../dist/studio",
    emptyOutDir: true,
    chunkSizeWarningLimit: 4000,
    rolldownOptions: {
      // The spectrogram plugin names this Node module, in a branch that browsers never take.
      onLog: (level, log, print) => log.message.includes('"worker_threads"') || print(level, log),
    },
  },
});
