package io.github.approvalfsm.gate;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Year;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Calendar;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Java type that a tool parses a value into. It tells what frameworks leave out of a schema, such as the type of a
 * map's values. Classes are only inspected, so none of the tool's constructors runs before a call is allowed.
 */
final class DeclaredType {
    private static final DeserializationConfig INSPECTION = JsonMapper.builder()
            .visibility(PropertyAccessor.FIELD, Visibility.ANY)
            .build()
            .getDeserializationConfig();
    private static final Set<Class<?>> INTEGERS =
            Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class, Year.class);

    /** The type of a value that is passed on as JSON, so that nothing converts it. */
    static final DeclaredType ANY = of(Object.class);

    /** The type of a field that its class does not tell. */
    private static final DeclaredType UNKNOWN = of(Void.class);

    private final JavaType type;

    /** The type's class, or the wrapper of a primitive. */
    private final Class<?> boxed;

    /** The types of what it holds, which are kept because a long list would ask for the same ones again and again. */
    private final Map<JavaType, DeclaredType> inner = new ConcurrentHashMap<>();

    private volatile @Nullable Map<String, JavaType> fields;

    private DeclaredType(JavaType declared) {
        type = declared.hasRawClass(Optional.class) ? declared.containedTypeOrUnknown(0) : declared;
        boxed = type.isPrimitive() ? ClassUtil.wrapperType(type.getRawClass()) : type.getRawClass();
    }

    static DeclaredType of(Type type) {
        return new DeclaredType(INSPECTION.getTypeFactory().constructType(type));
    }

    static DeclaredType ofParameters(Map<String, Type> parameters) {
        Map<String, JavaType> types = new LinkedHashMap<>();
        parameters.forEach((name, type) -> types.put(name, of(type).type));
        DeclaredType call = of(Object.class);
        call.fields = types;
        return call;
    }

    /** Returns the type of a field or a parameter, or of a map's values. */
    DeclaredType at(String key) {
        JavaType found = type.isMapLikeType() ? type.getContentType() : field(key);
        return found != null ? held(found) : untold();
    }

    /** A parser may rename every field, as from dryRun to dry_run, by an annotation that cannot be read here. */
    private @Nullable JavaType field(String key) {
        JavaType exact = fields().get(key);
        if (exact != null) {
            return exact;
        }
        String joined = key.replace("_", "").replace("-", "");
        return fields().entrySet().stream()
                .filter(field -> field.getKey().equalsIgnoreCase(joined))
                .map(Map.Entry::getValue)
                .reduce((one, other) -> UNKNOWN.type)
                .orElse(null);
    }

    /** Whatever an unknown type holds is unknown too. */
    private DeclaredType untold() {
        return isOwnClass() || boxed == Void.class ? UNKNOWN : ANY;
    }

    DeclaredType ofItems() {
        return isList() ? held(type.getContentType()) : untold();
    }

    /** Returns the type of a map's keys, if they are parsed into numbers or constants. */
    Optional<DeclaredType> ofKeys() {
        return Optional.ofNullable(type.getKeyType())
                .map(this::held)
                .filter(key -> key.type.isEnumType() || Number.class.isAssignableFrom(key.boxed));
    }

    boolean isPrimitive() {
        return type.isPrimitive();
    }

    boolean isTime() {
        return !type.isEnumType()
                && boxed != Year.class
                && Stream.of(TemporalAccessor.class, TemporalAmount.class, Date.class, Calendar.class)
                        .anyMatch(type::isTypeOrSubTypeOf);
    }

    /** Returns whether a parser would silently make another number of it: 200 is -56 as a byte, and a float rounds. */
    boolean changes(JsonNode value) {
        if (boxed == Byte.class) {
            return value.asInt() != (byte) value.asInt();
        }
        return boxed == Float.class
                && value.isNumber()
                && (!Float.isFinite(value.floatValue())
                        || new BigDecimal(Float.toString(value.floatValue())).compareTo(value.decimalValue()) != 0);
    }

    boolean isAny() {
        // These are the trees of Jackson 2 and 3.
        return boxed == Object.class || boxed.getPackageName().contains("jackson.databind");
    }

    /** Returns a schema for the outermost level of a value, or nothing if the class does not tell how it is parsed. */
    Optional<JsonNode> schema() {
        ObjectNode schema = Json.MAPPER.createObjectNode();
        if (type.isEnumType()) {
            ArrayNode names = schema.putArray("enum");
            Stream.of(boxed.getEnumConstants())
                    .forEach(constant -> names.add(Json.MAPPER.<JsonNode>valueToTree(constant)));
        } else if (isOwnClass()) {
            if (type.isAbstract()
                    || fields().isEmpty()
                    || INSPECTION.introspect(type).findJsonValueAccessor() != null) {
                return Optional.empty();
            }
            ObjectNode properties = schema.put("type", "object").putObject("properties");
            fields().keySet().forEach(properties::putObject);
        } else if (boxed == Void.class) {
            return Optional.empty();
        } else {
            schema.put("type", jsonType());
        }
        return Optional.of(schema);
    }

    private String jsonType() {
        if (type.isContainerType()) {
            return isList() ? "array" : "object";
        }
        if (INTEGERS.contains(boxed)) {
            return "integer";
        }
        if (Number.class.isAssignableFrom(boxed)) {
            return "number";
        }
        return boxed == Boolean.class ? "boolean" : "string";
    }

    private boolean isList() {
        return type.isArrayType() || type.isCollectionLikeType();
    }

    private boolean isOwnClass() {
        return !type.isContainerType() && !type.isEnumType() && !isAny() && !ClassUtil.isJDKClass(boxed);
    }

    private DeclaredType held(JavaType held) {
        return inner.computeIfAbsent(held, DeclaredType::new);
    }

    /** Includes the fields of subtypes, since a tag in the value may choose one. Where two disagree, it is unknown. */
    private Map<String, JavaType> fields() {
        Map<String, JavaType> found = fields;
        if (found == null) {
            found = isOwnClass() ? inspect() : Map.of();
            fields = found;
        }
        return found;
    }

    private Map<String, JavaType> inspect() {
        Map<String, JavaType> found = new LinkedHashMap<>();
        Stream.concat(Stream.of(type), subtypes().map(INSPECTION::constructType))
                .flatMap(each -> INSPECTION.introspect(each).findProperties().stream())
                .filter(field -> field.couldDeserialize())
                .forEach(field -> found.merge(
                        field.getName(),
                        field.getPrimaryType(),
                        (one, other) -> one.equals(other) ? one : UNKNOWN.type));
        return found;
    }

    private Stream<Class<?>> subtypes() {
        var annotated = INSPECTION
                .getAnnotationIntrospector()
                .findSubtypes(INSPECTION.introspectClassAnnotations(type).getClassInfo());
        return Stream.concat(
                Stream.ofNullable(annotated).flatMap(named -> named.stream().map(NamedType::getType)),
                Stream.of(Objects.requireNonNullElse(boxed.getPermittedSubclasses(), new Class<?>[0])));
    }
}
