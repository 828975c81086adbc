import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["assets/vendor"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-console": "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Build elements with h()." })),
      ],
    },
  },
  {
    ignores: ["assets/lib/http.js"],
    rules: { "no-restricted-globals": ["error", { name: "fetch", message: "Only lib/http.js sends the token." }] },
  },
];
