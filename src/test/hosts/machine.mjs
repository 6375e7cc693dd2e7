import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const LIMIT_MS = 300_000;

/** A scratch home and project. Its programs get no variable of the real environment but the way to Java. */
export class Machine {
  #runs = 0;

  constructor(folder, variables) {
    this.folder = folder;
    this.home = join(folder, "home");
    this.project = join(folder, "shop");
    this.variables = {
      HOME: this.home,
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      TMPDIR: join(folder, "tmp"),
      GIT_CONFIG_NOSYSTEM: "1",
      ...variables,
    };
    mkdirSync(this.project, { recursive: true });
    mkdirSync(this.variables.TMPDIR);
    this.write(join(this.home, ".gitconfig"), "[user]\nname = Test User\nemail = user@example.test\n");
  }

  write(file, content) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }

  /** Runs a program in the project, which must succeed, and returns what it printed. That is also kept in a log. */
  async run(program, ...words) {
    const log = join(this.folder, `${++this.#runs}-${basename(program)}.log`);
    const output = openSync(log, "w");
    const options = { cwd: this.project, env: this.variables, stdio: ["ignore", output, output], timeout: LIMIT_MS };
    const [code, signal] = await once(spawn(program, words, options), "exit");
    closeSync(output);
    if (code !== 0) throw new Error(`${basename(program)} ended with ${code ?? signal}; see ${log}`);
    return readFileSync(log, "utf8");
  }
}
