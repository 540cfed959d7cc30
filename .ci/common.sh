# What the checks share. Each runs in the checkout, with a scratch directory that goes when it ends.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' pom.xml)
scratch=$(mktemp -d)
chmod 755 "$scratch"
export INFORMIX_PASSWORD=informix JAVA_OPTS=-XX:TieredStopAtLevel=1

clean_up() {
    jobs -pr | xargs -r kill || true
    wait
    chmod -R u+w "$scratch"
    rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

passed() {
    echo "${0##*/}: ok after $SECONDS s: $1"
}

# Usage: await TEXT FILE PID. Waits until that process has written the text to the file.
await() {
    local deadline=$((SECONDS + 120))
    until grep -qsF -- "$1" "$2"; do
        kill -0 "$3" 2>/dev/null && ((SECONDS < deadline)) || fail "no $1 in $2: $(cat "$2")"
        sleep 0.1
    done
}

# Usage: check_demo COMMAND... Runs the demo, which must print changes and nothing alarming.
check_demo() {
    timeout 600 "$@" demo --seconds 1 >"$scratch/demo.out" 2>"$scratch/demo.log" &&
        grep -q '"op":"INSERT"' "$scratch/demo.out" &&
        ! grep -q 'WARNING\|CRITICAL' "$scratch/demo.log" ||
        fail "the demo failed: $(cat "$scratch/demo.log")"
}

# Usage: check_config TEMPLATE COMMAND... Runs a daemon here, which must copy the shop's rows and then its changes.
check_config() {
    sed "s/port: 9088/port: $port/" "$1" >config.yml
    shift
    "$@" -c config.yml 2>daemon.log &
    local daemon=$!
    await '[READY]' daemon.log $daemon
    for op in READ INSERT; do
        timeout 120 sh -c 'until grep -qs "$0" changes/*.jsonl; do sleep 0.1; done' "\"op\":\"$op\"" ||
            fail "no $op reached the sink: $(cat daemon.log)"
    done
    "$@" wait -c config.yml >/dev/null
    kill $daemon
    wait $daemon || fail "the daemon did not stop in order: $(cat daemon.log)"
}

# Usage: check_each_java TEMPLATE COMMAND... Starts the shop, and runs the demo and that config on Java 17 and 25.
check_each_java() {
    local template=$1 feature release
    shift
    cd "$scratch"
    start_shop "$@"
    for feature in 17 25; do
        release=$(grep -ls "^JAVA_VERSION=\"$feature[.\"]" /usr/lib/jvm/*/release "${JAVA_HOME-}/release" | head -n 1) || true
        if [ -n "$release" ]; then
            mkdir -m 777 "$scratch/work on $feature"
            cd "$scratch/work on $feature"
            JAVA_HOME=${release%/release} check_demo "$@"
            JAVA_HOME=${release%/release} check_config "$template" "$@"
            passed "the demo and the example config on Java $feature"
        elif [ $feature = 17 ]; then
            fail "Java 17 is neither under /usr/lib/jvm nor in JAVA_HOME"
        else
            echo "${0##*/}: skipped Java $feature, which is not under /usr/lib/jvm"
        fi
    done
}

# Usage: start_shop COMMAND... Serves the simulated shop, and sets $port.
start_shop() {
    "$@" simulate --shop --port 0 >"$scratch/shop.log" 2>&1 &
    await 127.0.0.1: "$scratch/shop.log" $!
    port=$(sed -n 's/.*127\.0\.0\.1:\([0-9]*\).*/\1/p;T;q' "$scratch/shop.log")
}
