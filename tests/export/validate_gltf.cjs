// Prints what Khronos's validator finds in each file, as a list of JSON objects.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("../../build/tools/node_modules/gltf-validator");

Promise.all(process.argv.slice(2).map((file) => validateBytes(new Uint8Array(readFileSync(file))))).then(
  (reports) => console.log(JSON.stringify(reports.map((report) => report.issues))),
);
