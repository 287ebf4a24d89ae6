import java.io.File;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.MappingIterator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * Runs a query several times, at parallelism 1, and prints a StreamResult for Flink's defaults and one for TUNING.
 * The arguments are the number of runs, and a file of JSON: a WireScript, then one WireEvent a line.
 */
public final class FreeRun {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> ADDRESSES =
      List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.bind-host", "taskmanager.host");
  /** By then the compilers are warm, and more runs would only make the benchmark long. */
  private static final double ENOUGH_SECONDS = 25;
  private static final Map<String, String> TUNING = Map.of(
      "pipeline.object-reuse", "true",
      "table.exec.mini-batch.enabled", "true",
      "table.exec.mini-batch.allow-latency", "1 s",
      "table.exec.mini-batch.size", "20000");

  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(System.err);
    MappingIterator<JsonNode> input = JSON.readerFor(JsonNode.class).readValues(new File(args[1]));
    JsonNode script = input.next();
    load(environment(script, Map.of()), input);
    int runs = Integer.parseInt(args[0]);
    out.println(JSON.writeValueAsString(Map.of("plain", measure(script, Map.of(), runs), "tuned", measure(script, TUNING, runs))));
    System.exit(0);
  }

  private static Map<String, Object> measure(JsonNode script, Map<String, String> settings, int runs) throws Exception {
    Table query = environment(script, settings).sqlQuery(script.get("result").asText());
    DataType type = query.getResolvedSchema().toSinkRowDataType();
    List<Double> seconds = new ArrayList<>();
    for (int run = 0; run < runs && seconds.stream().mapToDouble(one -> one).sum() < ENOUGH_SECONDS; run++) {
      MemoryConnector.reset(settings.isEmpty() ? row -> row : new RowDataSerializer((RowType) type.getLogicalType())::copy);
      System.gc();
      query.executeInsert(TableDescriptor.forConnector(MemoryConnector.NAME).build()).await();
      seconds.add(MemoryConnector.seconds());
    }
    return Map.of("seconds", seconds, "digest", digest(MemoryConnector.changes, type));
  }

  private static TableEnvironment environment(JsonNode script, Map<String, String> settings) {
    Configuration config = Configuration.fromMap(settings);
    for (String key : ADDRESSES) config.setString(key, "127.0.0.1");
    config.setString("parallelism.default", "1");
    config.setString("table.local-time-zone", "UTC");
    TableEnvironment tables = TableEnvironment.create(config);
    for (JsonNode definition : script.get("definitions")) tables.executeSql(definition.asText());
    return tables;
  }

  private static void load(TableEnvironment tables, MappingIterator<JsonNode> events) {
    Map<String, RowType> types = new HashMap<>();
    for (String table : tables.listTables()) {
      types.put(table, (RowType) tables.from(table).getResolvedSchema().toPhysicalRowDataType().getLogicalType());
      MemoryConnector.inputs.put(table, new ArrayList<>());
    }
    events.forEachRemaining(event -> {
      String table = event.get("table").asText();
      for (JsonNode change : event.get("changes")) {
        MemoryConnector.inputs.get(table).add(Values.toRow(change.get("kind").asText(), change.get("row"), types.get(table)));
      }
    });
  }

  /** As digestOf in replay-stream.ts: of the folded result's rows, sorted. */
  private static String digest(List<RowData> changes, DataType type) throws Exception {
    var converter = DataStructureConverters.getConverter(type);
    converter.open(FreeRun.class.getClassLoader());
    Map<String, Integer> folded = new HashMap<>();
    for (RowData change : changes) {
      boolean adds = change.getRowKind() == RowKind.INSERT || change.getRowKind() == RowKind.UPDATE_AFTER;
      // A timestamp is written down to its nanoseconds, and here has whole milliseconds.
      String line = JSON.writeValueAsString(Values.toJson((Row) converter.toExternal(change))).replace(".000000\"", "\"");
      folded.merge(line, adds ? 1 : -1, (a, b) -> a + b == 0 ? null : a + b);
    }
    MessageDigest hash = MessageDigest.getInstance("SHA-256");
    folded.keySet().stream().sorted()
        .forEach(line -> hash.update(line.repeat(folded.get(line)).getBytes(StandardCharsets.UTF_8)));
    return HexFormat.of().formatHex(hash.digest());
  }
}
