import js from "@eslint/js";
import globals from "globals";

const TEXT_STAYS_TEXT = "Text from the fabric must stay text: build elements, as dom.js does.";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    // index.html loads D3 as a plain script.
    languageOptions: { globals: { ...globals.browser, d3: "readonly" } },
    rules: {
      "array-callback-return": "error",
      "consistent-return": "error",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // A forgotten declaration of one of these would silently read the window's.
      "no-restricted-globals": ["error", "event", "length", "name", "open", "parent", "status", "top"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "html"].map((property) => ({
          property,
          message: TEXT_STAYS_TEXT,
        })),
      ],
    },
  },
];
