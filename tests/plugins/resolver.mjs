// A resolver in each role, with no SDK. The first argument picks the role; messages are logged to the second.
import { appendFileSync, existsSync } from "node:fs";
import { createInterface } from "node:readline";

const [role, log] = process.argv.slice(2);
const roles = {
  grader: { kinds: ["text-position"] },
  runner: { kinds: [], verifierKinds: ["exists"] },
  advisor: { kinds: ["text-quote"], tier: 3, advisory: true },
};
const selector = (bundle, kind) => bundle.selectors.find((one) => one.kind === kind);

function grade(bundle, text) {
  const { start, end } = selector(bundle, "text-position");
  const { exact } = selector(bundle, "text-quote");
  const at = text.slice(start, end) === exact ? start : text.indexOf(exact);
  const state = at === start ? "unchanged" : at < 0 ? "changed" : "moved";
  return { state, region: at < 0 ? { start, end } : { start: at, end: at + exact.length } };
}

const methods = {
  describe: () => ({ name: role, version: "1", ...roles[role] }),
  resolve({ assertion: { anchor }, files, proposition }) {
    const doc = grade(anchor.doc, files.doc);
    const code = grade(anchor.code[0], files.code[anchor.code[0].file]);
    if (role === "advisor") {
      const provenance = { model: "m", promptHash: "p", contextHash: "c" };
      const advisories = [
        { resolver: role, message: `Reread: ${proposition.textCache}`, provenance },
        { resolver: role, message: "From nowhere" },
      ];
      return { advisories, verdict: { doc: "orphaned", code: "orphaned" } };
    }
    const evidence = { docRegion: doc.region, codeRegions: [code.region] };
    return { verdict: { doc: doc.state, code: code.state, gates: false, evidence } };
  },
  verify: ({ verifier }) => ({ behavior: existsSync(verifier.ref) ? "supported" : "refuted", notes: ["looked"] }),
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  const response = { id: request.id, result: methods[request.method](request.params) };
  appendFileSync(log, JSON.stringify({ request, response }) + "\n");
  console.log(JSON.stringify(response));
});
