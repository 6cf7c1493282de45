import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The page's files are plain scripts that share one scope, so they need no build step.
  { files: ["internal/page/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["examples/**/*.js"], languageOptions: { globals: globals.node } },
];
