import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/web/assets/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["src/web/assets/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
