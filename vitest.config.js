import { defineConfig } from "vitest/config";

const shared = { testTimeout: 120_000, hookTimeout: 300_000, isolate: false };

export default defineConfig({
  test: {
    maxWorkers: 2,
    env: { NO_COLOR: "1" },
    projects: [
      { extends: true, test: { ...shared, name: "quick", include: ["tests/**/*.test.ts"], exclude: ["tests/full"] } },
      { extends: true, test: { ...shared, name: "full", include: ["tests/full/*.test.ts"] } },
    ],
  },
});
