SELECT q.request_id, q.path, r.response_id, r.status
FROM requests AS q
JOIN responses AS r ON q.request_id = r.request_id
  AND r.proc_time BETWEEN q.proc_time - INTERVAL '1' HOUR AND q.proc_time + INTERVAL '1' HOUR;
