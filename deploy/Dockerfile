# Untried: no image has been built from this file. From the repository's root:
#   docker build -f deploy/Dockerfile -t hisaab .
# It holds a node, and no PostgreSQL or NATS, so `hisaab up` and `hisaab demo` do not run in it.

FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/hisaab && /opt/hisaab/bin/pip install --no-cache-dir -c /source/requirements.txt /source

FROM python:3.11-slim-bookworm
COPY --from=build /opt/hisaab /opt/hisaab
RUN useradd --uid 10001 --create-home --home-dir /var/lib/hisaab hisaab
USER 10001
WORKDIR /var/lib/hisaab
ENV PATH=/opt/hisaab/bin:$PATH HISAAB_CONFIG=/etc/hisaab/hisaab.toml
EXPOSE 8080
ENTRYPOINT ["hisaab"]
CMD ["serve"]
