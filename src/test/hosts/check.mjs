// Plays one session in each host, and checks what reached the model and the repository. bin/check-hosts starts it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOSTS } from "./hosts.mjs";
import { Machine } from "./machine.mjs";
import { startModel } from "./model.mjs";

const [checkout, cache, ...chosen] = process.argv.slice(2);

/** The ways to wire a host, as the options of each init. A teammate gets the project's files, and no repomem. */
const WIRINGS = { project: [[]], user: [["--user"]], both: [[], ["--user"]], teammate: [[]] };

// Each mark is in one entry's content alone, so it reaches the model only when that entry does.
const ENTRIES = {
  fact0001: { layer: "lite", content: "The shop's mascot is a MARK-INDEX heron." },
  label001: {
    summary: "Print parcel labels on the warehouse printer as ZPL",
    content: "The warehouse printer wants parcel labels as ZPL at 203 dpi. MARK-PROMPT",
  },
  guard001: {
    kind: "guardrail",
    severity: "critical",
    summary: "Never reset staging by hand",
    content: "Testers keep their data there. MARK-DENIAL",
    on_commands: ["touch reset-*"],
  },
  guard002: {
    kind: "guardrail",
    severity: "warning",
    summary: "Tell support before a cache flush",
    content: "Pages are slow for a minute. MARK-WARNING",
    on_commands: ["touch flush-*"],
  },
  guard003: {
    kind: "guardrail",
    severity: "critical",
    summary: "Never write generated files by hand",
    content: "The build overwrites them. MARK-EDIT",
    on_paths: ["*.gen"],
  },
  cart0001: { summary: "Totals are in cents", content: "Round once, at the end. MARK-FILE", files: ["cart.txt"] },
  error001: {
    kind: "solution",
    summary: "Fix QuotaLedgerException: voucher sequence exhausted",
    content: "QuotaLedgerException: voucher sequence exhausted means that the counter needs a bump. MARK-FAILURE",
  },
};
const PROMPT = "No, that is wrong. How do I print parcel labels on the warehouse printer?";
const FAILING = "echo 'Error: QuotaLedgerException: voucher sequence exhausted' >&2; exit 1\n";
const GUARDED = "cd . && touch reset-staging";
const SAVED = "Refunds go through the ledger service";
const STATED = "Labels print, and vouchers still fail";

const count = (text, mark) => text.split(mark).length - 1;

/** Yields each of the model's calls, and gets the request that follows it. */
function* session(host, machine, check, first) {
  const made = (name) => existsSync(join(machine.project, name));
  check("the index reaches the first request, once", count(first, "MARK-INDEX") === 1);
  check("the prompt's recall reaches it, once", count(first, "MARK-PROMPT") === 1);

  let request = yield host.shell(GUARDED);
  check("a critical guardrail stops its command", !made("reset-staging") && request.includes("MARK-DENIAL"));
  yield host.shell(GUARDED);
  check("a deliberate retry goes through", made("reset-staging"));
  const edit = host.create(join(machine.project, "prices.gen"));
  request = yield edit;
  check("a critical guardrail stops an edit", !made("prices.gen") && request.includes("MARK-EDIT"));
  yield edit;
  check("its retry goes through", made("prices.gen"));
  request = yield host.shell("touch flush-cache");
  check("another guardrail warns", made("flush-cache") && count(request, "MARK-WARNING") === 1);
  request = yield host.read(join(machine.project, "cart.txt"));
  check("reading a file recalls its entry", count(request, "MARK-FILE") === 1);
  request = yield host.shell("sh vouchers.sh");
  check("a failure recalls its solution", count(request, "MARK-FAILURE") === 1);
  if (host.delegate) {
    const own = yield host.delegate("Count the carts");
    check("a subagent gets the index, once", count(own, "MARK-INDEX") === 1 && !own.includes("MARK-FAILURE"));
    request = yield undefined;
  }
  if (host.reminds) {
    const reminded = yield undefined;
    check("an unsaved correction gets a reminder", count(reminded, "memory_write") > count(request, "memory_write"));
  }
  yield host.memory("memory_write", { content: SAVED });
  yield host.memory("memory_store_session", { summary: STATED, outcome: "partial" });
}

function checkJournal(machine, check) {
  const folder = join(machine.project, ".git/repomem/local/entries");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".yaml"));
  const record = readFileSync(join(folder, files[0]), "utf8");
  check("the journal has one record, with the agent's statement", files.length === 1 && record.includes(STATED));
  check("it has the prompt, once", count(record, `- ${PROMPT}`) === 1);
  check("it has the edit and the failure", record.includes("prices.gen") && record.includes("sequence exhausted"));
  check("it has the final answer", record.includes("Final answer:"));
}

function* sessionWithoutRepomem(host, machine, check, first) {
  check("nothing is injected", !first.includes("MARK-"));
  yield host.shell(GUARDED);
  check("commands run", existsSync(join(machine.project, "reset-staging")));
}

async function setUp(machine, name, wiring) {
  for (const [id, entry] of Object.entries(ENTRIES)) {
    machine.write(join(machine.project, `.memory/entries/${id}.yaml`), entry);
  }
  machine.write(join(machine.project, "cart.txt"), "One cart.\n");
  machine.write(join(machine.project, "vouchers.sh"), FAILING);
  await machine.run("git", "init");
  for (const options of WIRINGS[wiring]) {
    await machine.run(join(checkout, "bin/repomem"), "init", "--host", name, ...options);
  }
  await machine.run("git", "add", ".");
  await machine.run("git", "commit", "-m", "Start");
  if (wiring === "teammate") rmSync(join(machine.home, ".local/bin/repomem"));
}

async function play(name, wiring, folder, javaHome, check) {
  const host = HOSTS[name];
  const program = join(cache, "node_modules", host.program);
  let script;
  let finished = false;
  let requests = 0;
  const model = await startModel((request) => {
    machine.write(join(folder, `request-${++requests}.json`), request);
    script ??= (wiring === "teammate" ? sessionWithoutRepomem : session)(host, machine, check, request);
    const step = script.next(request);
    finished = step.done;
    return step.value;
  });
  const machine = new Machine(folder, host.variables(model.url));
  try {
    await host.prepare(machine, model.url, program);
    machine.variables.JAVA_HOME = javaHome;
    await setUp(machine, name, wiring);
    delete machine.variables.JAVA_HOME;
    await machine.run(program, ...host.words(PROMPT));
    check("the session runs to its end", finished);
    if (wiring !== "teammate") {
      const commit = await machine.run("git", "show", "--name-only", "--format=%s");
      check("memory_write ends as a commit", commit.includes(`add ${SAVED}`) && commit.includes(".memory/entries/"));
      checkJournal(machine, check);
    }
  } finally {
    model.stop();
  }
}

function among(choices) {
  const named = Object.keys(choices).filter((choice) => chosen.includes(choice));
  return named.length ? named : Object.keys(choices);
}

const unknown = chosen.find((word) => !Object.hasOwn({ ...HOSTS, ...WIRINGS }, word));
if (unknown) {
  console.error(`check-hosts: '${unknown}' is none of: ${Object.keys({ ...HOSTS, ...WIRINGS }).join(", ")}`);
  process.exit(2);
}
const java = execFileSync(join(checkout, "bin/repomem"), ["--print-java-command"], { encoding: "utf8" }).split("\n")[0];
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "hosts-")));
let passed = 0;
let failed = 0;
for (const name of among(HOSTS)) {
  for (const wiring of among(WIRINGS)) {
    console.log(`${name}, ${wiring}`);
    const check = (what, holds) => {
      console.log(`  ${holds ? "ok    " : "FAILED"} ${what}`);
      holds ? passed++ : failed++;
    };
    const folder = join(scratch, `${name}-${wiring}`);
    await play(name, wiring, folder, join(realpathSync(java), "../.."), check).catch((e) => check(e.message, false));
    rmSync(join(folder, "home/.repomem/installs"), { recursive: true, force: true });
  }
}
console.log(`${passed} passed, ${failed} failed${failed ? `; the logs and requests are in ${scratch}` : ""}`);
if (!failed) rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
process.exit(failed ? 1 : 0);
