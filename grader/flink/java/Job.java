import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.bridge.java.internal.StreamTableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.operations.CreateTableASOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.CreateViewOperation;
import org.apache.flink.table.operations.ddl.DropTableOperation;
import org.apache.flink.table.operations.ddl.DropViewOperation;

/** A script as Flink planned it. */
record Job(JsonNode script, String plan, List<Field> columns, JobGraph graph) {
  record Field(String name, String type) {}

  static Job plan(JsonNode script) {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(configuration());
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    script.get("settings").fields().forEachRemaining(e -> tables.getConfig().set(e.getKey(), e.getValue().asText()));
    for (JsonNode definition : script.get("definitions")) define(tables, parse(tables, definition.asText()));

    String sql = script.get("result").asText();
    Operation operation = parse(tables, sql);
    TableEnvironmentInternal internal = (TableEnvironmentInternal) tables;
    if (operation instanceof CreateTableASOperation create) {
      define(tables, create.getCreateTableOperation());
      operation = create.toSinkModifyOperation(internal.getCatalogManager());
    }
    String plan = internal.explainInternal(List.of(operation), ExplainDetail.CHANGELOG_MODE);
    List<Column> columns;
    if (operation instanceof SinkModifyOperation insert) {
      columns = insert.getContextResolvedTable().getResolvedSchema().getColumns();
      columns = columns.stream().filter(Column::isPhysical).toList();
      ((StreamTableEnvironmentImpl) tables).attachAsDataStream(List.of(insert));
    } else {
      Table query = tables.sqlQuery(sql);
      columns = query.getResolvedSchema().getColumns();
      tables.toChangelogStream(withOneEventTime(query)).addSink(new RecordingSink.OfRows());
    }
    List<Field> fields = columns.stream()
        .map(column -> new Field(column.getName(), column.getDataType().getLogicalType().asSummaryString()))
        .toList();
    JobGraph graph = env.getStreamGraph().getJobGraph();
    for (JsonNode definition : script.path("afterwards")) define(tables, parse(tables, definition.asText()));
    return new Job(script, plan, fields, graph);
  }

  /** The SQL client shows a result with several event times, but a DataStream takes only one. */
  private static Table withOneEventTime(Table query) {
    List<Column> times = query.getResolvedSchema().getColumns().stream()
        .filter(column -> column.getDataType().getLogicalType().asSummaryString().contains("*ROWTIME*"))
        .toList();
    for (Column time : times.stream().skip(1).toList()) {
      boolean local = time.getDataType().getLogicalType().asSummaryString().contains("LTZ");
      var plain = local ? DataTypes.TIMESTAMP_LTZ(3) : DataTypes.TIMESTAMP(3);
      query = query.addOrReplaceColumns(Expressions.$(time.getName()).cast(plain).as(time.getName()));
    }
    return query;
  }

  private static Configuration configuration() {
    Configuration config = new Configuration();
    config.setString("parallelism.default", "1");
    config.setString("restart-strategy.type", "none");
    config.setString("table.local-time-zone", "UTC");
    // An OPTIONS hint could name another connector.
    config.setString("table.dynamic-table-options.enabled", "false");
    // Checkpoints are on, but only a replay triggers them.
    config.setString("execution.checkpointing.interval", "365 d");
    config.setString("execution.checkpointing.min-pause", "0 ms");
    return config;
  }

  /** The grader has screened the statement with its own parser. Flink's reading of it must be as harmless. */
  private static void define(StreamTableEnvironment tables, Operation operation) {
    boolean harmless = operation instanceof CreateTableOperation create
        ? ReplayConnector.NAME.equals(create.getCatalogTable().getOptions().get("connector"))
        : operation instanceof CreateViewOperation
            || operation instanceof DropViewOperation
            || operation instanceof DropTableOperation;
    if (!harmless) throw new Replay.Failure("only views and replayed tables may be defined");
    ((TableEnvironmentInternal) tables).executeInternal(operation);
  }

  private static Operation parse(StreamTableEnvironment tables, String sql) {
    return ((TableEnvironmentInternal) tables).getParser().parse(sql).get(0);
  }
}
