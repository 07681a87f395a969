FROM debian:12-slim
COPY set-up.sh /tmp/set-up.sh
RUN bash /tmp/set-up.sh && rm /tmp/set-up.sh

ENV LANG=C.UTF-8
USER student
