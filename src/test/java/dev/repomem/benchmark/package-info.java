/**
 * Measures repomem beside three other memory tools. It is no test: {@code bin/benchmark} runs it.
 *
 * <p>Every tool is a real process with a scratch home, holding the same generated notes. The tools take turns within
 * each round, in a shuffled order, so that noise from the machine falls on all alike. A call counts only if its answer
 * is right; a wrong one ends the run.
 *
 * <p>Stores are slow to make, so they are kept between runs, and each run measures copies of them.
 */
package dev.repomem.benchmark;
