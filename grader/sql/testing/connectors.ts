// Options that Flink accepts, whether the table is read or written.

const TOPIC = "'topic' = 't', 'properties.bootstrap.servers' = 'kafka:9092'";
const FROM_THE_START = `'connector' = 'kafka', ${TOPIC}, 'scan.startup.mode' = 'earliest-offset'`;

export const KAFKA_LOG = `${FROM_THE_START}, 'format' = 'json'`;
export const KAFKA_CDC = `${FROM_THE_START}, 'format' = 'debezium-json'`;
export const UPSERT_KAFKA = `'connector' = 'upsert-kafka', ${TOPIC}, 'key.format' = 'json', 'value.format' = 'json'`;
