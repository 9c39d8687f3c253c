// Open-loop benchmark harness: server processes on core 0, this process on core 1.
// Everything listens on 127.0.0.1; every load step is bounded in count and time.
'use strict';
const { spawn, execFileSync } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const path = require('node:path');

const HOST = '127.0.0.1';
const TABLES = Number(process.env.TABLES ?? 250);
const SECONDS = Number(process.env.STEP_SECONDS ?? 8);
const RATES = (process.env.RATES ?? '100,250').split(',').map(Number);
const SEARCH_SECONDS = Number(process.env.SEARCH_SECONDS ?? 4); // 0 skips the capacity search
const SEATS = 4;
const P99_LIMIT_MS = 100;
const QUIET_CORES = 0.2; // other work and stolen time above this spoil a step

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const round = (x, digits = 2) => Number(x.toFixed(digits));
const quantile = (sorted, q) => sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * q))];

function read(file) {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return ''; // the process has exited
  }
}

/** CPU ms, RSS and threads of a child's whole process tree. */
function usage(rootPid) {
  const stats = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name)).map((pid) => {
    const stat = read(`/proc/${pid}/stat`);
    return { pid: Number(pid), f: stat.slice(stat.lastIndexOf(')') + 2).split(' ').map(Number) };
  });
  const total = { cpuMs: 0, rssMb: 0, threads: 0 };
  const visit = ({ pid, f }) => {
    total.cpuMs += (f[11] + f[12] + f[13] + f[14]) * 10;
    total.threads += f[17];
    total.rssMb += Number(/VmRSS:\s+(\d+)/.exec(read(`/proc/${pid}/status`))?.[1] ?? 0) / 1024;
    stats.filter((s) => s.f[1] === pid).forEach(visit);
  };
  stats.filter((s) => s.pid === rootPid).forEach(visit);
  return total;
}

/** Busy CPU ms of the whole machine, to show how much other work disturbed a step. */
function machineCpuMs() {
  const [user, nice, system, , , irq, softirq, steal] = read('/proc/stat').split(/\s+/).slice(1, 9).map(Number);
  return (user + nice + system + irq + softirq + steal) * 10;
}

function listening(port) {
  return new Promise((resolve) => {
    const socket = net.connect(port, HOST, () => resolve(Boolean(socket.destroy())));
    socket.on('error', () => resolve(false));
  });
}

/** The server-side processes of one run, and their scratch directory. */
class Stack {
  children = {};
  dir = fs.mkdtempSync(path.join(os.tmpdir(), 'bench-'));

  async start(name, port, argv, options = {}) {
    if (await listening(port)) throw new Error(`port ${port} is already in use`);
    this.children[name] = spawn('taskset', ['-c', '0', ...argv], {
      detached: true, stdio: ['ignore', 'ignore', 'inherit'], ...options,
    });
    for (let i = 0; i < 900; i++) {
      if (await listening(port)) return;
      await sleep(100);
    }
    throw new Error(`${name} did not start`);
  }

  redis(port, fsync) {
    return this.start('redis', port, ['redis-server', '--bind', HOST, '--port', `${port}`, '--dir', this.dir,
      '--save', '', '--appendonly', 'yes', '--appendfsync', fsync, '--auto-aof-rewrite-percentage', '0']);
  }

  async postgres(port) {
    const bin = execFileSync('pg_config', ['--bindir']).toString().trim();
    const id = (flag) => Number(execFileSync('id', [flag, 'postgres']));
    const options = { cwd: this.dir, ...(process.getuid() === 0 && { uid: id('-u'), gid: id('-g') }) };
    if (options.uid) fs.chownSync(this.dir, options.uid, options.gid);
    execFileSync(`${bin}/initdb`, ['-D', 'pg', '-U', 'postgres', '-A', 'trust', '--no-sync'], options);
    await this.start('postgres', port,
      [`${bin}/postgres`, '-D', 'pg', '-h', HOST, '-p', `${port}`, '-k', '', '-c', 'log_min_messages=panic'], options);
    await sleep(500);
  }

  usage() {
    return Object.fromEntries(Object.entries(this.children).map(([name, child]) => [name, usage(child.pid)]));
  }

  stop() {
    for (const [name, child] of Object.entries(this.children)) {
      try {
        if (name === 'postgres') child.kill('SIGQUIT');
        else process.kill(-child.pid, 'SIGKILL');
      } catch { /* already gone */ }
    }
    fs.rmSync(this.dir, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** Sends numbered moves and times each until all four seats have seen it. */
class Load {
  tables = [];
  pending = new Map();
  latencies = [];
  lastId = 0;
  bytes = 0;

  seen = (id, bytes) => {
    const move = this.pending.get(id);
    if (!move) return;
    this.bytes = bytes;
    if (++move.seen < SEATS) return;
    this.latencies.push(performance.now() - move.sentAt);
    this.pending.delete(id);
  };

  send() {
    const id = ++this.lastId;
    const lap = Math.floor(id / this.tables.length);
    this.pending.set(id, { sentAt: performance.now(), seen: 0 });
    this.tables[id % this.tables.length][lap % SEATS]({ id, dial: id % 6, value: lap % 8 });
  }

  /** Poisson arrivals at `rate`; a move unseen after the drain counts as infinitely late. */
  async step(stack, rate, seconds) {
    this.latencies = [];
    const count = Math.round(rate * seconds);
    const before = stack.usage();
    const ownCpu = process.cpuUsage();
    const machineBefore = machineCpuMs();
    const start = performance.now();
    const lags = [];
    let due = start;
    let seed = 1;
    for (let i = 0; i < count; i++) {
      seed = (seed * 48271) % 2147483647;
      due -= (Math.log(seed / 2147483647) * 1000) / rate;
      if (due > performance.now()) await sleep(due - performance.now());
      lags.push(performance.now() - due);
      this.send();
    }
    for (let i = 0; i < 400 && this.pending.size; i++) await sleep(50);
    await sleep(200); // let writes made after the broadcast finish
    const after = stack.usage();
    const { user, system } = process.cpuUsage(ownCpu);
    const lost = this.pending.size;
    this.pending.clear();
    const sorted = [...this.latencies, ...Array(lost).fill(Infinity)].sort((a, b) => a - b);
    const cpu = Object.keys(after).map((name) => [name, round((after[name].cpuMs - before[name].cpuMs) / count)]);
    const cpuMsPerMove = cpu.reduce((sum, [, ms]) => sum + ms, 0);
    const otherMs = machineCpuMs() - machineBefore - cpuMsPerMove * count - (user + system) / 1000;
    return {
      rate, moves: count, lost,
      p50: round(quantile(sorted, 0.5), 1),
      p99: round(quantile(sorted, 0.99), 1),
      cpuMsPerMove: round(cpuMsPerMove),
      cpuBy: Object.fromEntries(cpu),
      otherCoresBusy: round(otherMs / (performance.now() - start)),
      generatorBusy: round((user + system) / 1000 / (performance.now() - start)),
      generatorLagP99: round(quantile(lags.sort((a, b) => a - b), 0.99), 1),
    };
  }
}

/** Runs a step up to three times, until the machine leaves it alone. */
async function quietStep(load, stack, rate, seconds) {
  let step;
  for (let i = 0; i < 3; i++) {
    step = await load.step(stack, rate, seconds);
    if (step.otherCoresBusy <= QUIET_CORES) return step;
  }
  return { ...step, disturbed: true };
}

const passes = (step) => step.p99 < P99_LIMIT_MS && step.generatorLagP99 < P99_LIMIT_MS / 2;

/** Brackets, then bisects, the highest passing rate to within 10%, in at most 9 steps. */
async function capacity(load, stack, cpuMsPerMove, log) {
  let best = 0;
  let failed = Infinity;
  let rate = 850 / cpuMsPerMove;
  for (let i = 0; i < 9 && failed / best > 1.1; i++) {
    const step = await quietStep(load, stack, Math.min(10000, Math.round(rate)), SEARCH_SECONDS);
    log({ phase: 'search', ...step });
    if (passes(step)) best = step.rate;
    else failed = step.rate;
    rate = failed === Infinity ? best * 1.3 : best === 0 ? failed * 0.65 : (best + failed) / 2;
  }
  return { best, failed };
}

/**
 * `boot(stack)` starts the servers, the app under the name "app", and returns
 * `connect(table, seat, seen)`, which resolves to a function that sends one move.
 */
async function bench(name, boot) {
  const log = (row) => console.log(JSON.stringify({ name, ...row }));
  const stack = new Stack();
  process.on('exit', () => stack.stop());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  setTimeout(() => process.exit(2), 480_000);
  execFileSync('taskset', ['-a', '-p', '-c', '1', `${process.pid}`]);

  const connect = await boot(stack);
  const load = new Load();
  const seatTable = async (table) => load.tables.push(
    await Promise.all(Array.from({ length: SEATS }, (_, seat) => connect(table, seat, load.seen))));
  await seatTable(0);
  await load.step(stack, 20, 0.5);
  const idle = stack.usage().app;
  for (let table = 1; table < TABLES; table++) await seatTable(table);
  await sleep(300);
  const seated = stack.usage().app;
  log({
    phase: 'memory', idleMb: round(idle.rssMb, 0), threads: seated.threads,
    mbPer1000: round(((seated.rssMb - idle.rssMb) * 1000) / ((TABLES - 1) * SEATS), 0),
  });

  await load.step(stack, 100, Number(process.env.WARMUP_SECONDS ?? 3));
  let cpuMsPerMove;
  for (const rate of RATES) {
    const step = await quietStep(load, stack, rate, SECONDS);
    log({ phase: 'fixed', ...step, pushBytes: load.bytes, rssMb: round(stack.usage().app.rssMb, 0) });
    cpuMsPerMove = step.cpuMsPerMove;
    if (step.p50 > 5 * P99_LIMIT_MS) break; // saturated already
  }
  if (SEARCH_SECONDS) log({ phase: 'capacity', ...(await capacity(load, stack, cpuMsPerMove, log)) });
  process.exit(0);
}

module.exports = { HOST, SEATS, TABLES, bench, sleep };
