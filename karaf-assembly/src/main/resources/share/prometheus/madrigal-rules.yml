# Alert rules for Madrigal. List this file under rule_files in prometheus.yml.
# The thresholds behind findings are Madrigal's own, in etc/org.madrigal.monitor.cfg.
groups:
  - name: infiniband
    rules:
      # Dropping the instance makes one alert of a finding that two instances report.
      - alert: InfinibandFault
        expr: max without (instance, job, subnet) (madrigal_finding{severity="critical"})
        annotations:
          summary: '{{ $labels.kind }} on {{ $labels.name }} port {{ $labels.port }}'
          description: >-
            {{ $labels.name }} ({{ $labels.guid }}) port {{ $labels.port }}
            {{- if $labels.peer_guid }} to {{ $labels.peer_name }} ({{ $labels.peer_guid }}) port {{ $labels.peer_port }}{{ end }}.
            fabric:health has the details.

      - alert: InfinibandWarning
        expr: max without (instance, job, subnet) (madrigal_finding{severity="warning"})
        for: 5m
        annotations:
          summary: '{{ $labels.kind }} on {{ $labels.name }} port {{ $labels.port }}'
          description: >-
            {{ $labels.name }} ({{ $labels.guid }}) port {{ $labels.port }}
            {{- if $labels.peer_guid }} to {{ $labels.peer_name }} ({{ $labels.peer_guid }}) port {{ $labels.peer_port }}{{ end }}.
            fabric:health has the details.

  - name: madrigal
    rules:
      - alert: MadrigalPortClosed
        expr: madrigal_port_open == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} cannot open {{ $labels.subnet }}'
          description: mad:ports says why.

      - alert: MadrigalSweepsFail
        expr: infiniband_exporter_collect_errors == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} cannot sweep {{ $labels.subnet }}'
          description: fabric:sweep says why.

      - alert: MadrigalSweepsStale
        expr: time() - infiniband_exporter_last_execution > 600
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} has not swept {{ $labels.subnet }} for ten minutes'
          description: Its findings and counters are as old.

      - alert: MadrigalCheckIncomplete
        expr: madrigal_check_incomplete == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot finish the check {{ $labels.kind }} on {{ $labels.subnet }}'
          description: fabric:health says why.

      - alert: MadrigalJarRefused
        expr: madrigal_problem{kind="refused-jar"}
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} refused {{ $labels.source }}'
          description: '{{ $labels.cause }}'

      - alert: MadrigalProblem
        expr: madrigal_problem{kind!="refused-jar"}
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} has a problem with {{ $labels.source }}: {{ $labels.kind }}'
          description: '{{ $labels.cause }}'

      - alert: MadrigalGone
        expr: up == 0 and on (job, instance) max_over_time(madrigal_port_open[1d])
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} does not answer scrapes'
          description: Its part of the fabric is not watched.
