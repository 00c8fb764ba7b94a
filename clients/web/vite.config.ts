import { defineConfig } from "vite";
import type {} from "vitest/config";

// `npm run dev` serves the viewer from source, and passes the rest to a server that is running.
const server = `http://${process.env.EVERROAD_HTTP ?? "127.0.0.1:8080"}`;

export default defineConfig({
  base: "./",
  build: {
    target: "es2022",
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
  server: { proxy: { "/worlds": server, "/api": server, "/play": { target: server, ws: true } } },
  test: { include: ["{src,tests}/**/*.test.ts"] },
});
