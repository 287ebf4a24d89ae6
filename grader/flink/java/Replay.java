import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.types.Row;
import org.apache.flink.util.InstantiationUtil;

/**
 * Runs a job in lockstep: an aligned checkpoint after each event proves that every operator has handled it.
 * Nothing here times out, since the grader ends a JVM that hangs.
 */
final class Replay {
  record Change(String kind, List<Object> row) {}

  record Step(List<Change> changes, Map<String, Long> watermarks) {}

  /** A fault of the replay, not of the query. */
  static final class Failure extends RuntimeException {
    Failure(String message) { super(message); }
  }

  static final class TooManyRows extends RuntimeException {}

  /** Flink serialises its connectors, so they find the replay here. One runs at a time. */
  static volatile Replay current;

  final List<ReplaySource.Feed> feeds = new CopyOnWriteArrayList<>();
  volatile boolean finished;

  private final MiniCluster cluster;
  private final Job job;
  private final JsonNode request;
  private final JobID id = new JobID();
  private final Map<String, Map<String, JsonNode>> lookupTables = new ConcurrentHashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private List<Change> changes = new ArrayList<>();
  private int rows;
  private CompletableFuture<JobResult> result;

  Replay(MiniCluster cluster, Job job, JsonNode request) {
    this.cluster = cluster;
    this.job = job;
    this.request = request;
  }

  List<Step> run() throws Exception {
    current = this;
    JobGraph graph = InstantiationUtil.clone(job.graph());
    graph.setJobID(id);
    cluster.submitJob(graph).get();
    result = cluster.requestJobResult(id);
    try {
      start(graph.getVerticesSortedTopologicallyFromSources().stream().filter(JobVertex::isInputVertex).toList());
      for (JsonNode event : request.get("events")) {
        if (event.has("key")) store(event);
        else if (event.has("table")) send(event.get("table").asText(), event);
        endStep();
      }
      JsonNode end = JsonNodeFactory.instance.objectNode().put("watermark", Long.MAX_VALUE);
      for (JsonNode table : request.get("tables")) send(table.asText(), end);
    } finally {
      finish();
    }
    endStep();
    return steps;
  }

  synchronized void record(Row row) {
    if (++rows > request.get("maxRows").asInt()) throw new TooManyRows();
    changes.add(new Change(row.getKind().shortString(), Values.toJson(row)));
  }

  Collection<JsonNode> rowsOf(String lookupTable) {
    return lookupTables.getOrDefault(lookupTable, Map.of()).values();
  }

  /** A source that is no feed is a VALUES. It runs freely, so let it finish before the first event. */
  private void start(List<JobVertex> sources) throws Exception {
    drain();
    if (sources.size() == feeds.size()) return;
    while (!result.isDone() && countUnfinished(sources) > feeds.size()) drain();
    drain();
  }

  private long countUnfinished(List<JobVertex> tasks) throws Exception {
    var running = cluster.getExecutionGraph(id).get();
    return tasks.stream()
        .map(task -> running.getJobVertex(task.getID()))
        .filter(task -> task == null || task.getAggregateState() != ExecutionState.FINISHED)
        .count();
  }

  private void store(JsonNode event) {
    Map<String, JsonNode> table = lookupTables.computeIfAbsent(event.get("table").asText(), name -> new LinkedHashMap<>());
    if (event.has("row")) table.put(event.get("key").asText(), event.get("row"));
    else table.remove(event.get("key").asText());
  }

  private void send(String table, JsonNode event) throws Exception {
    for (ReplaySource.Feed feed : feeds) {
      if (!feed.table.equals(table)) continue;
      feed.offer(event);
      while (!feed.awaitHandled() && !result.isDone()) {}
      drain();
    }
  }

  private synchronized void endStep() {
    Map<String, Long> watermarks = new LinkedHashMap<>();
    for (ReplaySource.Feed feed : feeds) {
      if (feed.watermark > Long.MIN_VALUE) watermarks.put(feed.table, feed.watermark);
    }
    steps.add(new Step(changes, watermarks));
    changes = new ArrayList<>();
  }

  private void drain() throws Exception {
    while (!result.isDone()) {
      try {
        // Flink can lose a checkpoint that is asked for as the job ends.
        CompletableFuture.anyOf(cluster.triggerCheckpoint(id), result).get();
        return;
      } catch (ExecutionException notRunningYet) {
        Thread.sleep(5);
      }
    }
  }

  private void finish() throws Exception {
    finished = true;
    var failure = result.get().getSerializedThrowable();
    if (failure.isPresent()) throw new ExecutionException("", failure.get().deserializeError(getClass().getClassLoader()));
  }
}
