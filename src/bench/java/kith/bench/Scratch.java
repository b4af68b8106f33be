package kith.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Owns temporary folders and child processes, so that none outlives a run, even on Ctrl-C. */
final class Scratch implements AutoCloseable {
  private static final Duration GLANCE = Duration.ofMillis(200);
  private static final int MOST_GLANCES = 150;

  private final List<Path> folders = new ArrayList<>();
  private final List<Child> children = new ArrayList<>();
  private boolean closed;

  static Scratch open() {
    var scratch = new Scratch();
    Runtime.getRuntime().addShutdownHook(new Thread(scratch::close));
    return scratch;
  }

  private Scratch() {}

  synchronized Path folder() throws IOException {
    requireOpen();
    Path folder = Files.createTempDirectory("kith-bench-");
    folders.add(folder);
    return folder;
  }

  synchronized Child start(String name, ProcessBuilder command) throws IOException {
    Path log = folder().resolve("output");
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    var child = new Child(name, process, log);
    children.add(child);
    return child;
  }

  /** Runs a short command to its end, and gives what it printed. */
  String run(String... command) throws IOException, InterruptedException {
    return start(command[0], new ProcessBuilder(command)).output();
  }

  /** The CPU time that the running programs have used. */
  synchronized Duration cpu() {
    return children.stream()
        .map(Child::process)
        .filter(Process::isAlive)
        .map(process -> cpuOfFamily(process.toHandle()))
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static Duration cpuOfFamily(ProcessHandle parent) {
    return Stream.concat(Stream.of(parent), parent.descendants())
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /**
   * Waits until this process and all that it started use under a quarter of a core, or for half a
   * minute.
   */
  static void awaitIdle() throws InterruptedException {
    for (int glances = 0; glances < MOST_GLANCES; glances++) {
      Duration before = cpuOfFamily(ProcessHandle.current());
      Thread.sleep(GLANCE.toMillis());
      Duration used = cpuOfFamily(ProcessHandle.current()).minus(before);
      // It falls when a process ends, and then says nothing of the rest.
      if (!used.isNegative() && used.compareTo(GLANCE.dividedBy(4)) < 0) {
        return;
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    stopPrograms();
    folders.forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
  }

  /** The newest first, since a database waits for its clients to leave. */
  synchronized void stopPrograms() {
    for (int i = children.size() - 1; i >= 0; i--) {
      children.get(i).stop();
    }
  }

  private void requireOpen() throws IOException {
    if (closed) {
      throw new IOException("the run was stopped");
    }
  }
}
