from config.section import Seconds, Section


class Cluster(Section):
    lease: Seconds = 5
