# Read by the launcher and by train, which must start the JVM alike for an AOT cache to be valid. Both set $lib first.
# It takes the options and the class path from the configuration that jpackage wrote.
java=$lib/runtime/bin/java
options=
class_path=
while IFS= read -r line; do
    case $line in
    java-options=*) options="$options ${line#*=}" ;;
    app.classpath=*) class_path=${class_path:+$class_path:}$lib/app/${line##*/} ;;
    esac
done <"$lib/app/contrail.cfg"
