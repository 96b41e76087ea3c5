import skywright from "skywright/vite";
import { defineConfig } from "vite";

export default defineConfig({
  // With relative paths, the built folder works at any address.
  base: "./",
  build: { chunkSizeWarningLimit: 2000, rolldownOptions: { input: ["index.html", "fly.html"] } },
  plugins: [
    skywright({ project: process.env.SKYWRIGHT_PROJECT ?? "../../projects/sample-city", file: "city.skyworld" }),
  ],
});
