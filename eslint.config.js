import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist", "**/target", "test-results", "playwright-report"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { eqeqeq: "error", "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["www/**"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/**", "e2e/**"], languageOptions: { globals: globals.node } },
  // Playwright reads a fixture's needs from its parameter's pattern, even an empty one.
  { files: ["e2e/**"], rules: { "no-empty-pattern": "off" } },
);
