from config.section import Section


class Schedule(Section):
    enabled: bool = True
