import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.types.RowKind;

/** Stands in for every connector. Its `kind` option gives the changelog mode that the real one would declare. */
public final class ReplayConnector implements DynamicTableSourceFactory, DynamicTableSinkFactory {
  static final String NAME = "replay";

  public String factoryIdentifier() { return NAME; }

  public Set<ConfigOption<?>> requiredOptions() { return Set.of(); }

  public Set<ConfigOption<?>> optionalOptions() { return Set.of(); }

  public DynamicTableSource createDynamicTableSource(Context context) {
    String table = context.getCatalogTable().getOptions().get("input");
    if (table == null) throw new Replay.Failure("the query reads a table that is no input of the exercise");
    if (kind(context).equals("lookup")) return new LookupSource(table, context.getPhysicalRowDataType());
    return new ReplaySource(table, context.getPhysicalRowDataType(), mode(context));
  }

  public DynamicTableSink createDynamicTableSink(Context context) {
    return new RecordingSink(mode(context), context.getPhysicalRowDataType());
  }

  static void open(RuntimeConverter converter) {
    converter.open(RuntimeConverter.Context.create(ReplayConnector.class.getClassLoader()));
  }

  private static String kind(Context context) {
    return context.getCatalogTable().getOptions().get("kind");
  }

  private static ChangelogMode mode(Context context) {
    return switch (kind(context)) {
      case "append" -> ChangelogMode.insertOnly();
      case "retract" -> ChangelogMode.all();
      case "requested" -> null;
      default -> ChangelogMode.newBuilder()
          .addContainedKind(RowKind.INSERT)
          .addContainedKind(RowKind.UPDATE_AFTER)
          .addContainedKind(RowKind.DELETE)
          .build();
    };
  }
}
