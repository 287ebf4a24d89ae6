import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.util.FileUtils;

/** Answers the requests of protocol.ts, one JSON line each, on an embedded Flink. It ends when its input does. */
public final class Server {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> ADDRESSES =
      List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.bind-host", "taskmanager.host");

  private static MiniCluster cluster;
  private static Job lastJob;

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Runtime.getRuntime().addShutdownHook(new Thread(Server::halt));
    BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    // A thread of its own sees the grader go, even while a query hangs.
    new Thread(() -> read(requests)).start();
    try {
      cluster = startCluster();
      out.println("{}");
      while (true) out.println(answer(JSON.readTree(requests.take())));
    } catch (Throwable failure) {
      System.err.println(failure);
    } finally {
      halt();
    }
  }

  private static void read(BlockingQueue<String> requests) {
    try {
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines().forEach(requests::add);
    } finally {
      halt();
    }
  }

  /** The grader names a scratch folder of this process alone. */
  private static void halt() {
    FileUtils.deleteDirectoryQuietly(new File(System.getProperty("rowkind.scratch")));
    Runtime.getRuntime().halt(0);
  }

  private static MiniCluster startCluster() throws Exception {
    Configuration config = new Configuration();
    for (String key : ADDRESSES) config.setString(key, "127.0.0.1");
    config.setString("rest.bind-port", "0");
    config.setString("web.submit.enable", "false");
    config.setString("jobstore.max-capacity", "10");
    MiniCluster started = new MiniCluster(new MiniClusterConfiguration.Builder()
        .setConfiguration(config).setNumTaskManagers(1).setNumSlotsPerTaskManager(2).build());
    started.start();
    return started;
  }

  private static ObjectNode answer(JsonNode request) {
    ObjectNode answer = JSON.createObjectNode();
    JsonNode script = request.get("script");
    try {
      if (lastJob == null || !lastJob.script().equals(script)) lastJob = Job.plan(script);
      answer.put("plan", lastJob.plan()).set("columns", JSON.valueToTree(lastJob.columns()));
      if (request.has("events")) answer.set("steps", JSON.valueToTree(new Replay(cluster, lastJob, request).run()));
      return answer;
    } catch (Throwable failure) {
      return JSON.createObjectNode().set("causes", JSON.valueToTree(causes(failure)));
    }
  }

  record Cause(String type, String message) {}

  private static List<Cause> causes(Throwable failure) {
    return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
        .limit(20)
        .map(cause -> new Cause(cause.getClass().getSimpleName(), cause.getMessage() == null ? "" : cause.getMessage()))
        .toList();
  }
}
