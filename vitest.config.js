import { defineConfig } from "vitest/config";

/** The full suite runs these again, on more generated projects. */
const GENERATED = ["tests/compiler-agreement.test.ts", "tests/safe-edits.test.ts", "tests/safe-moves.test.ts"];
const shared = { testTimeout: 120_000, hookTimeout: 300_000, isolate: false };

export default defineConfig({
  test: {
    maxWorkers: 2,
    env: { NO_COLOR: "1" },
    projects: [
      { extends: true, test: { ...shared, name: "quick", include: ["tests/**/*.test.ts"], exclude: ["tests/full"] } },
      {
        extends: true,
        test: {
          ...shared,
          name: "full",
          include: ["tests/full/*.test.ts", ...GENERATED],
          env: { RUNS: process.env.RUNS ?? "80" },
        },
      },
    ],
  },
});
