import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: false },
});
