# Alert rules for Madrigal. List this file under rule_files in prometheus.yml.
# The thresholds behind findings are Madrigal's own, in etc/org.madrigal.monitor.cfg.
groups:
  - name: infiniband
    rules:
      # An effect is folded under its cause, and dropping the instance makes one alert of a finding that two instances report.
      # A host's link waits longest, since hosts reboot. Route on the label "link" to tell the two kinds of link apart.
      - alert: InfinibandFault
        expr: >-
          max without (instance, job, subnet) (madrigal_finding{severity="critical", link="host"}
          unless madrigal_finding_effect unless madrigal_finding_muted)
        for: 3m
        labels:
          link: host
        annotations: &host
          summary: '{{ $labels.kind }} on the host link at {{ $labels.name }} port {{ $labels.port }}'
          description: &ends >-
            {{ $labels.name }} ({{ $labels.guid }}) port {{ $labels.port }}
            {{- if $labels.peer_guid }} to {{ $labels.peer_name }} ({{ $labels.peer_guid }}) port {{ $labels.peer_port }}{{ end }}.
            fabric:health has the details.

      - alert: InfinibandFault
        expr: >-
          max without (instance, job, subnet) (madrigal_finding{severity="critical", link="switch"}
          unless madrigal_finding_effect unless madrigal_finding_muted)
        for: 1m
        labels:
          link: switch
        annotations: &switch
          summary: '{{ $labels.kind }} between switches at {{ $labels.name }} port {{ $labels.port }}'
          description: *ends

      # A whole switch, or the subnet.
      - alert: InfinibandFault
        expr: >-
          max without (instance, job, subnet) (madrigal_finding{severity="critical", link=""}
          unless madrigal_finding_effect unless madrigal_finding_muted)
        for: 30s
        annotations: &node
          summary: '{{ $labels.kind }} at {{ $labels.name }}'
          description: '{{ $labels.name }} ({{ $labels.guid }}). fabric:health has the details, and names what is cut off.'

      - alert: InfinibandWarning
        expr: >-
          max without (instance, job, subnet) (madrigal_finding{severity="warning", link="host"}
          unless madrigal_finding_effect unless madrigal_finding_muted)
        for: 15m
        labels:
          link: host
        annotations: *host

      - alert: InfinibandWarning
        expr: >-
          max without (instance, job, subnet) (madrigal_finding{severity="warning", link="switch"}
          unless madrigal_finding_effect unless madrigal_finding_muted)
        for: 5m
        labels:
          link: switch
        annotations: *switch

      - alert: InfinibandWarning
        expr: >-
          max without (instance, job, subnet) (madrigal_finding{severity="warning", link=""}
          unless madrigal_finding_effect unless madrigal_finding_muted)
        for: 5m
        annotations: *node

  # Error rates, optics, temperatures, fans, power supplies and firmware are findings, and so alert above.
  - name: infiniband-hardware
    rules:
      # A switch that is gone has an alert of its own.
      - alert: InfinibandHardwareUnread
        expr: infiniband_switch_hardware_up == 0 and infiniband_switch_up == 1
        for: 20m
        labels:
          severity: warning
        annotations:
          summary: 'The sensors and error rates of switch {{ $labels.guid }} cannot be read'
          description: fabric:inventory says why.

      - alert: InfinibandSwitchRestarted
        expr: infiniband_switch_uptime_seconds < 900
        labels:
          severity: warning
        annotations:
          summary: 'Switch {{ $labels.guid }} has restarted'
          description: fabric:inventory has its name and uptime.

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
        expr: infiniband_exporter_collect_errors == 1 unless ignoring (collector) madrigal_state_unsaved == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} cannot sweep {{ $labels.subnet }}'
          description: fabric:sweep says why.

      - alert: MadrigalStateUnsaved
        expr: madrigal_state_unsaved == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} cannot save what it knows of {{ $labels.subnet }}'
          description: The disk may be full, and a restart would lose totals and events. fabric:health says why.

      - alert: MadrigalSweepsStale
        expr: time() - infiniband_exporter_last_execution > 600
        for: 1m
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
        for: 5s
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
